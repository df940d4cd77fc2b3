"""A column of times has one reading, and what could have two is refused."""

import random
from datetime import UTC, datetime

import pytest
from staging import dropped, kept, read_log, refuse_log, us

SECONDS = [1700000000 + 86400 * day for day in range(9)]


def log_of(times):
    return "user,item,time\n" + "".join(f'u,{number:04},"{time}"\n' for number, time in enumerate(times))


def read_times(folder, times, **settings):
    return [time for _, _, time in kept(read_log(folder, log_of(times), **settings))]


@pytest.mark.parametrize("scale", [1, 10**3, 10**6, 10**9])
def test_every_epoch_unit_gives_the_same_times(tmp_path, scale):
    assert read_times(tmp_path, [time * scale for time in SECONDS]) == [time * 10**6 for time in SECONDS]


@pytest.mark.parametrize(
    "spell",
    [
        lambda time: f"{time // 10**6}.{time % 10**6:06}",
        lambda time: f"{time // 10**3}.{time % 10**3:03}",
        lambda time: f"{time}999",
    ],
    ids=["seconds", "milliseconds", "nanoseconds"],
)
def test_microseconds_are_kept(tmp_path, spell):
    times = random.Random(0).sample(range(us("1990-01-01"), us("2035-01-01")), 2000)
    assert read_times(tmp_path, map(spell, times)) == times


@pytest.mark.parametrize(("usual", "odd"), [(1, 1000), (1000, 1), (10**6, 10**9)])
def test_mixed_units_stop_the_build_with_a_value_of_each(tmp_path, usual, odd):
    message = refuse_log(tmp_path, log_of([time * usual for time in SECONDS] + [1701000000 * odd]))
    assert "mix units" in message
    assert str(1701000000 * odd) + " looks like" in message
    assert any(f"such as {time * usual}," in message for time in SECONDS)


@pytest.mark.parametrize("scale", [1, 1000])
def test_absurd_times_keep_the_unit_of_the_rest(tmp_path, scale):
    times = [0, 5, -62135596800, 253402300799, *SECONDS]
    assert read_times(tmp_path, [time * scale for time in times]) == [time * 10**6 for time in times]


def test_each_plain_spelling(tmp_path):
    spellings = {
        "2024-01-31": "2024-01-31",
        "2024-1-3 9:30": "2024-01-03 09:30",
        "2024-01-31T09:30:00.123456Z": "2024-01-31 09:30:00.123456",
        "2024-01-31 09:30:00 UTC": "2024-01-31 09:30",
        "2024-01-31T09:30:00+05:30": "2024-01-31 04:00",
        "2024-01-31 09:30:00 -0800": "2024-01-31 17:30",
        "2024-01-31 09:30+02": "2024-01-31 07:30",
        "2024-01-31 09:30:00 PM": "2024-01-31 21:30",
        "2024/01/31 09:30:00.5": "2024-01-31 09:30:00.5",
        "31 Jan 2024 09:30": "2024-01-31 09:30",
        "January 31, 2024": "2024-01-31",
        "Fri Apr 08 17:46:40 -0400 2022": "2022-04-08 21:46:40",
        "Fri, 8 Apr 2022 17:46:40 GMT": "2022-04-08 17:46:40",
        "9999-12-31 23:59:59": "9999-12-31 23:59:59",
    }
    assert read_times(tmp_path, spellings) == [us(iso) for iso in spellings.values()]


@pytest.mark.parametrize(
    "spelling", ["%d/%m/%Y %H:%M", "%m/%d/%Y %I:%M %p", "%d.%m.%Y %H:%M:%S", "%Y%m%d%H%M", "%Y%m%d%H%M%S"]
)
def test_the_whole_column_settles_a_spelling(tmp_path, spelling):
    times = [time // 60 * 60 for time in random.Random(1).sample(range(10**9, 17 * 10**8), 200)]
    spelled = [datetime.fromtimestamp(time, UTC).strftime(spelling) for time in times]
    assert read_times(tmp_path, spelled) == [time * 10**6 for time in times]


@pytest.mark.parametrize("numbers", ["%d/%m/%Y %d.%m.%Y %d-%m-%Y", "%m/%d/%Y %m.%d.%Y %m-%d-%Y"])
def test_every_date_goes_with_every_clock(tmp_path, numbers):
    dates = ["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%b %d, %Y", "%B %d, %Y"]
    clocks = ["", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p"]
    spellings = [date + clock for date in dates + numbers.split() for clock in clocks] * 10
    generator = random.Random(2)
    spelled = [datetime.fromtimestamp(generator.uniform(0, 2e9), UTC).strftime(spelling) for spelling in spellings]
    expected = [us(datetime.strptime(*pair).isoformat()) for pair in zip(spelled, spellings, strict=True)]
    assert read_times(tmp_path, spelled) == expected


def test_eight_digits_are_dates_only_if_they_spell_them(tmp_path):
    assert read_times(tmp_path, [2024013109]) == [us("2024-01-31 09:00")]
    assert read_times(tmp_path, [20240131, 19991231]) == [us("2024-01-31"), us("1999-12-31")]
    assert "would all fall in 1970" in refuse_log(tmp_path, log_of([20240199, 19990000]))
    assert read_times(tmp_path, [20240131], time_format="seconds") == [20240131 * 10**6]


@pytest.mark.parametrize(
    ("time", "time_format", "expected"),
    [
        ("01/02/2024", "%d/%m/%Y", "2024-02-01"),
        ("01/02/24 10:00 +0100", "%m/%d/%y %H:%M %z", "2024-01-02 09:00"),
        ("2024-07-01 12:00 Europe/London", "%Y-%m-%d %H:%M %Z", "2024-07-01 11:00"),
        ("2024", "%Y", "2024-01-01"),
        (1500, "ms", "1970-01-01 00:00:01.5"),
        (45322, "seconds", "1970-01-01 12:35:22"),
        (45322.3958333333, "spreadsheet_days", "2024-01-31 09:30"),
    ],
)
def test_time_format_settles_the_reading(tmp_path, time, time_format, expected):
    assert read_times(tmp_path, [time], time_format=time_format) == [us(expected)]


@pytest.mark.parametrize(
    ("times", "words"),
    [
        (["01/02/2024", "03/04/2024"], "01/02/2024 could have the day or the month first"),
        (["31/01/2024", "30/01/2024", "01/29/2024"], "2024-01-29"),
        (["12/1/10 8:26"], '"12/1/10 8:26" is not a time'),
        (["2024-01-31", "yesterday"], '"yesterday" is not a time'),
        (["2024-01-31", "infinity"], '"infinity" is not a time'),
        (["2024-02-30"], '"2024-02-30" is not a time'),
        (["2024-01-31 09:30:00 CST"], "abbreviates its zone"),
        (["2024-01-31", "2024-02-01", 5], "The time 5 is not written like the rest"),
        ([20240131, 20240201, 20241345], "The time 20241345"),
        ([*SECONDS, 9 * 10**13], "outside the years 0 to 9999"),
        ([*SECONDS, "NaN"], '"NaN" is not a time'),
        ([1, 11, 31], "from 1 to 31, which as seconds would all fall in 1970"),
        ([45322, 45323.5], "spreadsheet_days"),
    ],
)
def test_a_doubtful_time_is_refused(tmp_path, times, words):
    message = refuse_log(tmp_path, log_of(times))
    assert words in message
    assert "recaudit_time_format" in message


def test_a_wrong_time_format_is_named(tmp_path):
    assert "must be a strptime format" in refuse_log(tmp_path, log_of(SECONDS), time_format="dd/MM/yyyy")
    assert "does not fit recaudit_time_format" in refuse_log(tmp_path, log_of(SECONDS), time_format="%d/%m/%Y")


def test_a_time_unlike_the_rest_can_be_skipped(tmp_path):
    result = read_log(tmp_path, log_of([*SECONDS, "2024-01-31", 9 * 10**13, ""]), skip_bad_rows=True)
    assert dropped(result) == {None: 9, "unreadable": 2, "missing_fields": 1}


@pytest.mark.parametrize(
    ("zone", "settings"),
    [("BST", {"time_format": "%Y-%m-%d %H:%M %Z"}), ("CEST", {"time_format": "%Y-%m-%d %H:%M %Z"}), ("BST", {})],
)
def test_an_abbreviated_zone_is_neither_guessed_nor_skipped(tmp_path, zone, settings):
    log = log_of(["2024-01-01 12:00 GMT", f"2024-07-01 12:00 {zone}"])
    message = refuse_log(tmp_path, log, skip_bad_rows=True, **settings)
    assert f'12:00 {zone}" abbreviates its zone' in message
    assert "skip_bad_rows" not in message


@pytest.mark.parametrize(
    ("name", "finer"), [("created_at", "2024-01-31 09:30:00"), ("seen", "31/01/2024 9:30"), ("time_ms", 1706693400000)]
)
def test_a_date_is_not_taken_over_a_finer_time(tmp_path, name, finer):
    log = f"user,item,date,{name}\nu,A,2024-01-31,{finer}\n"
    assert f"date and {name} could each be the time" in refuse_log(tmp_path, log)
    assert kept(read_log(tmp_path, log, columns={"time": name})) == [("u", "A", us("2024-01-31 09:30"))]


def test_a_date_is_taken_when_nothing_is_finer(tmp_path):
    log = "user,item,date,order_id,length,shipped_at\nu,A,2024-01-31,1706693400,3:45,2024-02-02 00:00:00\n"
    assert kept(read_log(tmp_path, log)) == [("u", "A", us("2024-01-31"))]
