stratify: true
