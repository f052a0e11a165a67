from uxgrill.cli import main

main()
