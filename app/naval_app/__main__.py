from naval_app.cli import main

main()
