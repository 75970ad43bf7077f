from todolite.cli import main

main()
