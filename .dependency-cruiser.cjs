// Imports point down this list, and never back up. docs/architecture.md says why.
const LAYERS = [
  ['app', 'bin'],
  ['components'],
  ['lib/cli'],
  ['lib/actions', 'lib/queries'],
  ['lib/server'],
  ['lib/trial', 'lib/bpmn'],
  ['lib/engine', 'lib/checks', 'lib/openapi', 'lib/curl'],
  ['lib/nodes', 'lib/workflow'],
  ['lib/expression', 'lib/sheet'],
  ['lib/value'],
  [
    'lib/limits',
    'lib/key-scopes',
    'lib/rights',
    'lib/audit-actions',
    'lib/outcomes',
    'lib/sign-on-refusals',
    'lib/counted',
    'lib/by-name',
    'lib/demo-people',
    'lib/local-path',
  ],
]

const under = (folders) => `^(${folders.join('|')})[/.]`
const pureFolders = LAYERS.slice(LAYERS.findIndex((layer) => layer.includes('lib/trial'))).flat()

module.exports = {
  forbidden: [
    ...LAYERS.slice(1).map((layer, index) => ({
      name: `no-upward-import-from-${layer[0].replace('/', '-')}`,
      severity: 'error',
      from: { path: under(layer) },
      to: { path: under(LAYERS.slice(0, index + 1).flat()) },
    })),
    {
      name: 'no-node-from-the-engine-down',
      severity: 'error',
      from: { path: under(pureFolders) },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'no-framework-from-the-engine-down',
      severity: 'error',
      from: { path: under(pureFolders) },
      to: { path: 'node_modules/(@types/)?(react|react-dom|next|@prisma|@xyflow|better-sqlite3|pg)/' },
    },
    {
      name: 'only-types-from-the-server-in-the-browser',
      severity: 'error',
      from: { path: under(['components', 'lib/queries']) },
      to: { path: '^lib/server/', dependencyTypesNot: ['type-only'] },
    },
    {
      name: 'only-types-from-the-server-on-the-command-line',
      severity: 'error',
      from: { path: under(['lib/cli']) },
      to: { path: '^lib/(server|actions|queries)/', dependencyTypesNot: ['type-only'] },
    },
    {
      name: 'routes-and-actions-go-through-services',
      severity: 'error',
      from: { path: under(['app', 'lib/actions']) },
      to: { path: '^lib/server/(calls|db|runtime|outbound|sandbox)/' },
    },
    { name: 'no-cycle', severity: 'error', from: {}, to: { circular: true } },
    { name: 'no-unresolved-import', severity: 'error', from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    doNotFollow: { path: ['node_modules', '/generated/'] },
    exclude: { path: '^(app|components|lib)/.*(\\.test\\.|/testing/)' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default', 'types'],
    },
  },
}
