stratify: true
split: auto
splits: 2  # the features alone are thousands of columns, and slow to fit
