from chilefire.cli import main

main()
