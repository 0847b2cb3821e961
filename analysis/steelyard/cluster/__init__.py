"""Playing a study's trials on a Dask cluster. Dask is not imported until one is asked for."""
