// In the syntax of every Node, so that an old one gets this line and not a syntax error.
const [major, minor] = process.versions.node.split('.').map(Number)
const isSupported = major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)

if (!isSupported) {
  console.error(`Throughline needs Node 22.12 or later, or 20.19 or a later 20, and this is ${process.versions.node}.`)
  process.exit(1)
}
