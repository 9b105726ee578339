import sys

from epitype.cli.main import main

sys.exit(main())
