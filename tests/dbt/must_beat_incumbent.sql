{{ recaudit.gate('must_beat_incumbent', 'beats_incumbent', 'is no own model of this build, or is the incumbent.') }}
