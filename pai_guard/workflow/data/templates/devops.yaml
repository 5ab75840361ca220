version: 1
mission: Release often, and recover quickly when a release goes wrong
goals:
  - Build and test every change automatically
  - Describe all infrastructure in reviewed code
  - Deploy and roll back with one command each
  - Alert on what users feel, and rehearse restoring a backup
challenges:
  - Environments drift apart through changes made by hand
  - Noisy alerts teach people to ignore real ones
  - Secrets spread into logs and repositories
