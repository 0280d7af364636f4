"""Running a job on each fold, so that it can be watched and can resume."""
