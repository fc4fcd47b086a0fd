"""Looking back on a game. Only `analysis` and `appraisal` need numpy."""
