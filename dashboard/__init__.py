"""The Streamlit dashboard. It draws results and calls models; it never computes a score."""
