from slotbook._cli.main import main

main()
