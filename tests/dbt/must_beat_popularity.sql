{{ recaudit.gate('must_beat_popularity', 'beats_popularity', 'is no learned or own model of this build.') }}
