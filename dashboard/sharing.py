"""Visitors are threads of one process."""

import threading

# For work that changes the process's state: catching warnings, and loading a model.
ONE_AT_A_TIME = threading.RLock()
