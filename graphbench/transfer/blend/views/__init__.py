"""One file a view. `conf/transfer/blend.yaml` lists those that are used."""
