from mlm.cli import main

raise SystemExit(main())
