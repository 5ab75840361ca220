version: 1

# Caches, and not the folders beside them that hold programs on the PATH or start-up scripts.
sandboxWritable: [
  ~/.cache, ~/.npm, ~/.pnpm-store, ~/.local/share/pnpm/store, ~/.yarn/berry, ~/.bun/install/cache,
  ~/.cargo/registry, ~/.cargo/git, ~/.cargo/.package-cache*, ~/.cargo/.global-cache, ~/go/pkg, ~/.m2/repository,
  ~/.gradle/.tmp, ~/.gradle/caches, ~/.gradle/daemon, ~/.gradle/native, ~/.gradle/wrapper, ~/.ivy2/cache,
  ~/.nuget/packages, ~/.ccache,
]
