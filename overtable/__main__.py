from overtable.cli.app import main

main()
