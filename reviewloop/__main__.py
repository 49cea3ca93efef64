from reviewloop.cli import main

main()
