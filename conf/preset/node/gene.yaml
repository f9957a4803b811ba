balance: true
