width: 64
norm: none
plain_last: true
