from ciyi.cli import main

main()
