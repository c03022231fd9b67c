"""Why a job is stopped, when, and how it gets going again."""
