"""Order lines shaped like a real shop's: baskets, repeats, returns, guests, ids like 17850.0, and tastes to learn."""

import random
from datetime import datetime, timedelta

from harness import write_csv

HEADER = ("InvoiceNo", "StockCode", "Quantity", "InvoiceDate", "CustomerID")


def order_lines():
    rng, lines = random.Random(0), []
    for invoice in range(900):
        customer = rng.randrange(150)
        time = datetime(2024, 1, 1) + timedelta(hours=4 * invoice, minutes=rng.randrange(60))
        for place in rng.sample(range(20), rng.randint(1, 3)):
            shelf = customer % 6 if rng.random() < 0.9 else rng.randrange(6)
            buyer = None if invoice % 4 == 0 else 17_000.0 + customer
            lines.append((invoice, f"{85_000 + 20 * shelf + place}A", -1 if invoice % 30 == 1 else 2, time, buyer))
    return lines


def write_orders(path):
    return write_csv(path, order_lines(), HEADER)
