from overtable.cli import main

main()
