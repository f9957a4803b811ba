"""Papers' tables: each is a YAML file in conf/tables that names one of these classes."""
