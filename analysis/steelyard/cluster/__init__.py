"""Playing a study's trials on a Dask cluster. Nothing here is imported until one is asked for."""
