# `recaudit report` renders this: the four boards as one page. An imported board finds its queries only through `extends`.
title: recaudit report
extends: [./verdict.yml, ./popularity.yml, ./log.yml, ./experiments.yml]
rows: [verdict.yml, popularity.yml, log.yml, experiments.yml]
