// What the audit log records, by area, each with its words in the interface.

export const auditAreas = {
  'Sign-ins': {
    signed_in: 'Signed in',
    sign_in_refused: 'Sign-in refused',
    signed_out: 'Signed out',
    password_set: 'Set a password',
    key_created: 'Made an API key',
    key_revoked: 'Revoked an API key',
  },
  'People and grants': {
    person_added: 'Added a person',
    person_changed: 'Changed a person',
    person_invited: 'Invited a person',
    people_imported: 'Imported people',
    group_changed: 'Changed a group',
    grant_changed: 'Changed a grant',
  },
  Workflows: {
    published: 'Published',
    rolled_back: 'Rolled back',
    state_changed: 'Paused, archived or resumed',
    trigger_changed: 'Changed a trigger',
    module_changed: 'Changed a module',
    connection_changed: 'Changed a connection',
    connection_deleted: 'Deleted a connection',
  },
  Repairs: {
    step_retried: 'Retried a step',
    step_skipped: 'Skipped a step',
    step_failed: 'Failed a step',
    task_reassigned: 'Reassigned a task',
    request_cancelled: 'Cancelled a request',
    request_corrected: 'Corrected a value',
    request_moved: 'Moved a request',
    request_forked: 'Forked or continued a request',
  },
  Exports: {
    workflow_exported: 'Exported a workflow',
    requests_exported: 'Exported requests',
    audit_exported: 'Exported the audit log',
  },
  Erasures: {
    request_erased: 'Erased a request',
    requests_purged: 'Erased requests in bulk',
    retention_changed: 'Changed a retention',
  },
  Installation: {
    backed_up: 'Made a backup',
    restored: 'Restored a backup',
    master_key_rotated: 'Changed the master key',
    password_link_made: 'Made a link to reset a password',
    demo_loaded: 'Loaded the demo company',
    demo_removed: 'Removed the demo company',
  },
} as const

type Areas = typeof auditAreas

export type AuditAction = { [Area in keyof Areas]: keyof Areas[Area] }[keyof Areas]

export const auditLabels: Record<AuditAction, string> = Object.assign({}, ...Object.values(auditAreas))

export const auditActions = Object.keys(auditLabels) as AuditAction[]
