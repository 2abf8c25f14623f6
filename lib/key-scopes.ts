// What an API key is for. A scope only ever narrows what the key's owner may do.

export const scopes = ['read', 'start', 'tasks', 'author', 'full'] as const

export type Scope = (typeof scopes)[number]

export const scopeLook: Record<Scope, { label: string; description: string }> = {
  read: { label: 'Read only', description: 'Reads what you can see, and changes nothing.' },
  start: { label: 'Start requests', description: 'Starts requests, and follows or withdraws your own.' },
  tasks: { label: 'Answer tasks', description: 'Reads, answers and passes on your tasks.' },
  author: { label: 'Author workflows', description: 'Edits, tests, publishes and starts workflows.' },
  full: { label: 'Everything', description: 'Does all that you can, and makes other keys.' },
}

/** Every route names one kind of call. These are the scopes, besides `full`, that may make it. */
const narrowScopes = {
  any: ['read', 'start', 'tasks', 'author'],
  'requests:read': ['read', 'start', 'tasks', 'author'],
  'requests:take-part': ['start', 'tasks', 'author'],
  'requests:start': ['start', 'author'],
  'forms:read': ['read', 'start', 'author'],
  'tasks:read': ['read', 'tasks'],
  'tasks:answer': ['tasks'],
  'workflows:read': ['read', 'author'],
  'workflows:write': ['author'],
  'admin:read': ['read'],
  full: [],
} satisfies Record<string, Scope[]>

export type Access = keyof typeof narrowScopes

export function scopesFor(access: Access): Scope[] {
  return [...narrowScopes[access], 'full']
}
