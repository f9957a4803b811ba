from graphbench.cli.main import main

main()
