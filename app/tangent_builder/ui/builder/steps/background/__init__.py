"""The steps for species, origin, faction and occupation."""
