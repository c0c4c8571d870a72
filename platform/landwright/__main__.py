from landwright.cli import main

main()
