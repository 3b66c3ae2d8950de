from pcaexplain.cli import main

main()
