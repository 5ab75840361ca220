version: 1
commands:
  - id: packages.publish
    verdict: confirm
    run:
      - npm|pnpm|yarn|bun|lerna|deno publish
      - yarn npm publish
      - changeset publish
      - uv|poetry|pdm publish
      - twine upload
      - setup.py ... upload
      - maturin publish|upload
      - cargo publish
      - cargo release --execute
      - cargo +* publish
      - cargo workspaces|ws publish
      - gem push
      - pod trunk push
      - rails release
      - dotnet nuget push
      - mix push|publish|upload|hex.publish
      - mix pub publish
      - mvn ... deploy|deploy:deploy|deploy:deploy-file|release:perform
      - gradle ... publish|*:publish|publishPlugins|publishToSonatype|publish*ToMavenCentral*|publishAllPublications*
      - semantic-release|release-it|np
    reason: publishes a package, which cannot be taken back
    instead: check it with a dry run or by packing it, and leave the release to the user
    examples:
      stops: ["npm publish", "twine upload dist/app.js", "cargo publish"]
      passes: ["npm publish --dry-run", "npm pack"]

  - id: packages.release
    verdict: confirm
    run: goreleaser release
    unless: [--snapshot, --skip-publish, "--skip=*publish*"]
    reason: publishes a release, which cannot be taken back
    instead: add --snapshot, and leave the release to the user
    examples:
      stops: ["goreleaser release --clean"]
      passes: ["goreleaser release --snapshot"]

  - id: packages.withdraw
    verdict: confirm
    run:
      - npm|pnpm unpublish|deprecate
      - npm owner|dist-tag rm|remove
      - cargo|gem yank
      - cargo +* yank
      - changeset unpublish
      - dotnet nuget delete
      - mix delete|hex.retire
      - pod trunk delete|deprecate
    unless: [--undo]
    reason: withdraws a published package that others may depend on
    instead: publish a fixed version, or ask the user to run it
    examples:
      stops: ["npm unpublish shop@1.0.0", "cargo yank --version 1.0.0"]
      passes: ["cargo yank --undo --version 1.0.0"]
