import sys

from gridproof.pipeline.cli import main

sys.exit(main())
