"""The dream: an offline inventory of the vaults. It judges nothing and changes no card."""
