#!/usr/bin/env python3
from dunkel.cli import main

if __name__ == "__main__":
    main()
