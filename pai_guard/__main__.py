from pai_guard.resident.entry import main

main()
