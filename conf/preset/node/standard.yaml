stratify: true
split: auto
