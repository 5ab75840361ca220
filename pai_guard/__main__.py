from pai_guard.cli.main import main

main()
