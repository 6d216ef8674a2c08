from gradecore.cli import main

main()
