// Who gets past the check of rights, for every route and server action. Whoever is not named is refused.
// `start`, `edit`, `publish`, `status`, `operate` and `data` are members who hold that right on the workflow. `author`
// has the role and no grant, and `member` has nothing.

const ALL = 'admin author member requester approver start edit publish status operate data repairer'
const EDITORS = 'admin author edit publish'
const AUTHORS = 'admin author'
const STARTERS = 'admin requester start'
const EDITS = 'admin edit publish'
const PUBLISHES = 'admin publish'
const SEES_STATUS = 'admin requester approver status operate data repairer'
const SEES_VALUES = 'admin requester approver data repairer'
const OPERATES = 'admin operate repairer'
/** `repairer` holds both `operate` and `data`. */
const REPAIRS_DATA = 'admin repairer'
const OVERSEES = 'admin status operate data repairer'

export const everybody = ALL.split(' ')

const REASON = { reason: 'A reason' }
const group = ({ key }) => ({ workflow: key, node: 'call', code: 'http_status', latest: new Date().toISOString() })

/** By route: who, and a body where the input is looked at before the rights. */
export const routes = {
  'GET /[...unknown]': [ALL],
  'POST /[...unknown]': [ALL],
  'PUT /[...unknown]': [ALL],
  'PATCH /[...unknown]': [ALL],
  'DELETE /[...unknown]': [ALL],
  'GET /me': [ALL],
  'GET /counts': [ALL],
  'GET /openapi.json': [ALL],
  'GET /people': [ALL],
  'GET /keys': [ALL],
  'POST /keys': [ALL],
  'DELETE /keys/[id]': [ALL],
  'POST /files': [ALL],
  'GET /files/[file]': [ALL],
  'GET /forms': [ALL],
  'GET /requests': [ALL],
  'GET /tasks': [ALL],
  'POST /tasks/approve': [ALL],
  'GET /bulk-starts': [ALL],
  'GET /bulk-starts/[id]': [ALL],
  'GET /bulk-starts/[id]/rows': [ALL],
  'POST /bulk-starts/[id]/continue': [ALL],
  'POST /bulk-starts/[id]/drop': [ALL],

  'GET /forms/[key]': [STARTERS],
  'GET /forms/[key]/template': [STARTERS],
  'POST /workflows/[key]/requests': [STARTERS, () => ({ input: {} })],
  'POST /workflows/[key]/bulk-starts': [STARTERS],
  'POST /workflows/[key]/bulk-starts/preview': [STARTERS],

  'GET /requests/[id]': [SEES_STATUS],
  'GET /requests/[id]/steps': [SEES_STATUS],
  'GET /requests/[id]/progress': [SEES_STATUS],
  'GET /requests/[id]/blueprint': [SEES_STATUS],
  'GET /requests/[id]/waiting': [SEES_STATUS],
  'GET /tasks/[id]': [SEES_STATUS],
  'GET /requests/[id]/comments': [SEES_VALUES],
  'POST /requests/[id]/comments': [SEES_VALUES],
  'GET /requests/[id]/steps/[step]': ['admin data repairer'],
  'GET /requests/[id]/recording': ['admin data repairer'],
  'POST /requests/[id]/withdraw': ['requester'],
  'POST /requests/[id]/steps/[step]/nudge': [`${OPERATES} requester`],
  'POST /tasks/[id]/answer': ['approver'],
  'POST /tasks/[id]/reassign': [`${OPERATES} approver`],
  'DELETE /requests/[id]': ['admin'],

  'POST /requests/[id]/steps/[step]/retry': [OPERATES],
  'POST /requests/[id]/steps/[step]/skip': [OPERATES],
  'POST /requests/[id]/steps/[step]/fail': [OPERATES],
  'POST /requests/[id]/cancel': [OPERATES],
  'GET /requests/[id]/move': [OPERATES],
  'POST /requests/[id]/move': [OPERATES],
  'GET /workflows/[key]/move': [OPERATES],
  'POST /workflows/[key]/move': [OPERATES],
  'GET /blocked': [OPERATES],
  'GET /blocked/groups': [OPERATES],
  'POST /blocked/retry': [OPERATES, group],
  'POST /blocked/cancel': [OPERATES, group],
  'GET /alerts': [OPERATES],
  'DELETE /alerts/[alert]': [OPERATES],
  'GET /requests/[id]/correct': [REPAIRS_DATA],
  'POST /requests/[id]/correct': [REPAIRS_DATA],
  'GET /requests/[id]/fork': [REPAIRS_DATA],
  'POST /requests/[id]/fork': [REPAIRS_DATA],
  'GET /requests/[id]/continue': [REPAIRS_DATA],
  'POST /requests/[id]/continue': [REPAIRS_DATA],

  'GET /workflows/[key]': [EDITS],
  'PUT /workflows/[key]': [EDITS, ({ draft }) => draft],
  'GET /workflows/[key]/versions': [`${EDITS} operate repairer`],
  'GET /workflows/[key]/versions/[version]': [EDITS],
  'GET /workflows/[key]/file': [EDITS],
  'GET /workflows/[key]/diff': [EDITS],
  'GET /workflows/[key]/history': [EDITS],
  'POST /workflows/[key]/restore': [EDITS],
  'GET /workflows/[key]/schedules': [EDITS],
  'GET /workflows/[key]/arrivals': [EDITS],
  'GET /workflows/[key]/dependencies': [EDITS],
  'GET /workflows/[key]/frozen': [EDITS],
  'GET /workflows/[key]/replay': [EDITS],
  'GET /workflows/[key]/scenarios': [EDITS],
  'POST /workflows/[key]/scenarios': [EDITS],
  'GET /workflows/[key]/scenarios/results': [EDITS],
  'GET /workflows/[key]/scenarios/[scenario]': [EDITS],
  'DELETE /workflows/[key]/scenarios/[scenario]': [EDITS],
  'GET /workflows/[key]/grants': [EDITS],
  'POST /workflows/[key]/duplicate': ['admin'],

  'POST /workflows/[key]/publish': [PUBLISHES],
  'POST /workflows/[key]/rollback': [PUBLISHES],
  'POST /workflows/[key]/pause': [PUBLISHES],
  'POST /workflows/[key]/resume': [PUBLISHES],
  'POST /workflows/[key]/archive': [PUBLISHES],
  'POST /workflows/[key]/unarchive': [PUBLISHES],
  'GET /workflows/[key]/webhook': [PUBLISHES],
  'PATCH /workflows/[key]/webhook': [PUBLISHES],
  'GET /workflows/[key]/public-form': [PUBLISHES],
  'PATCH /workflows/[key]/public-form': [PUBLISHES],
  'PATCH /workflows/[key]/grants': [PUBLISHES],

  'GET /workflows': [EDITORS],
  'GET /catalog': [EDITORS],
  'POST /sheets': [EDITORS],
  'POST /test-errands': [EDITORS],
  'POST /imports': [EDITORS],
  'POST /imports/preview': [EDITORS],
  'GET /modules': [EDITORS],
  'GET /modules/[name]': [EDITORS],
  'GET /connections': [EDITORS],
  'GET /connections/[name]': [EDITORS],
  'GET /connections/[name]/operations': [EDITORS],
  'GET /connections/[name]/operations/[operation]': [EDITORS],
  'GET /mails/status': [EDITORS],
  'GET /users': [EDITORS],
  'GET /groups': [EDITORS],
  'GET /groups/[name]': [EDITORS],

  'POST /workflows': [AUTHORS],
  'POST /drafts': [AUTHORS],
  'POST /imports/bpmn': [AUTHORS],
  'PUT /modules/[name]': [AUTHORS],
  'DELETE /modules/[name]': [AUTHORS],
  'PUT /connections/[name]': [AUTHORS],
  'DELETE /connections/[name]': [AUTHORS],
  'PUT /connections/[name]/workflows/[key]': [AUTHORS],
  'DELETE /connections/[name]/workflows/[key]': [AUTHORS],
  'GET /connections/[name]/sign-in': [AUTHORS],
  'POST /connections/[name]/sign-in': [AUTHORS],
  'DELETE /connections/[name]/sign-in': [AUTHORS],
  'POST /connections/[name]/test': [AUTHORS],
  'POST /connections/[name]/operations': [AUTHORS],
  'POST /descriptions/preview': [AUTHORS],

  'GET /reports': [OVERSEES],
  'GET /reports/workflows': [OVERSEES],
  'GET /reports/heat-map': [OVERSEES],
  'GET /reports/columns': [OVERSEES],
  'GET /reports/requests': [OVERSEES],
  'GET /reports/export': [OVERSEES],
  'GET /demo': ['admin'],
  'GET /demo/removal': ['admin'],
  'DELETE /demo': ['admin'],
  'POST /demo': ['admin'],
  'GET /retention': ['admin'],
  'GET /retention/preview': ['admin'],
  'PUT /retention': ['admin'],
  'GET /erasures/preview': ['admin'],
  'POST /erasures': ['admin'],

  'GET /audit': ['admin'],
  'GET /audit/export': ['admin'],
  'GET /mails': ['admin'],
  'GET /mails/[mail]': ['admin'],
  'POST /mails/[mail]/retry': ['admin'],
  'POST /mails/retry': ['admin'],
  'POST /mails/test': ['admin'],
  'POST /users': ['admin'],
  'POST /users/import': ['admin'],
  'POST /users/invite': ['admin'],
  'GET /users/[id]': ['admin'],
  'PATCH /users/[id]': ['admin'],
  'POST /users/[id]/invite': ['admin'],
  'PUT /users/[id]/absence': ['admin'],
  'DELETE /users/[id]/absence': ['admin'],
  'PATCH /groups/[name]': ['admin'],
  'DELETE /groups/[name]': ['admin'],
}

/** Their address is the credential. The tests of callbacks, webhooks and public forms try wrong ones. */
export const bySecretUrl = [
  'POST /callbacks/[token]',
  'POST /callbacks/[token]/progress',
  'POST /hooks/[token]',
  'GET /public-forms/[token]',
  'POST /public-forms/[token]',
]

const none = () => []
const named = () => ['name']
const ofKey =
  (...more) =>
  ({ key }) => [key, ...more]
const ofRequest =
  (...more) =>
  ({ id }) => [id, ...more]
const ofStep =
  (...more) =>
  ({ id, step }) => [id, step, ...more]

/** By server action: who, and its arguments. */
export const actions = {
  approveTasksAction: [ALL, () => [[], '']],
  createApiKeyAction: [ALL, () => [{}]],
  revokeApiKeyAction: [ALL, named],
  startRequestAction: [STARTERS, ofKey({ json: '{}' }, 'once')],
  addCommentAction: [SEES_VALUES, ofRequest('A comment')],
  withdrawRequestAction: ['requester', ofRequest()],
  nudgeStepAction: [`${OPERATES} requester`, ofStep()],
  answerTaskAction: ['approver', ({ task }) => [task, { json: '{}' }]],
  reassignTaskAction: [`${OPERATES} approver`, ({ task }) => [task, '', '']],
  eraseRequestAction: ['admin', ofRequest()],
  eraseByFilterAction: ['admin', () => [{}]],
  setRetentionAction: ['admin', () => [{}]],
  loadDemoAction: ['admin', none],
  removeDemoAction: ['admin', none],

  retryStepAction: [OPERATES, ofStep()],
  retryCorrectedAction: [REPAIRS_DATA, ofStep({ json: '{"input":{"a":1}}' })],
  skipStepAction: [OPERATES, ofStep({ outputJson: 'null' })],
  failStepAction: [OPERATES, ofStep()],
  cancelRequestAction: [OPERATES, ofRequest()],
  retryGroupAction: [OPERATES, (ids) => [group(ids)]],
  cancelGroupAction: [OPERATES, (ids) => [group(ids)]],
  moveRequestAction: [OPERATES, ofRequest(REASON)],
  moveRequestsAction: [OPERATES, ofKey(REASON)],
  dismissAlertAction: [OPERATES, named],
  correctRequestAction: [REPAIRS_DATA, ofRequest({ json: '{}' })],
  forkRequestAction: [REPAIRS_DATA, ofRequest({ json: '{}' })],
  continueRequestAction: [REPAIRS_DATA, ofRequest({ json: '{}' })],

  saveDraftAction: [EDITS, ({ key, draft }) => [key, { json: JSON.stringify(draft) }, 1]],
  exportAction: [EDITS, ofKey('draft')],
  exportDraftAction: [EDITS, ({ draft }) => [JSON.stringify(draft)]],
  saveScenarioAction: [EDITS, ofKey({ json: '{}' })],
  deleteScenarioAction: [EDITS, ofKey('scenario')],
  duplicateWorkflowAction: ['admin', ofKey({})],
  publishAction: [PUBLISHES, ofKey({})],
  rollBackAction: [PUBLISHES, ofKey(1)],
  changeStateAction: [PUBLISHES, ofKey('pause')],
  changeWebhookAction: [PUBLISHES, ofKey({})],
  changePublicFormAction: [PUBLISHES, ofKey({})],
  changeGrantsAction: [PUBLISHES, ofKey([])],

  readSpreadsheetAction: [EDITORS, none],
  importAction: [EDITORS, () => ['{}']],
  createWorkflowAction: [AUTHORS, () => [{}]],
  importBpmnAction: [AUTHORS, () => [null, {}]],
  saveModuleAction: [AUTHORS, () => ['no name', '', 0]],
  deleteModuleAction: [AUTHORS, named],
  saveConnectionAction: [AUTHORS, () => ['name', {}]],
  deleteConnectionAction: [AUTHORS, named],
  grantConnectionAction: [AUTHORS, ({ key }) => ['name', key]],
  revokeConnectionAction: [AUTHORS, ({ key }) => ['name', key]],
  connectAction: [AUTHORS, named],
  disconnectAction: [AUTHORS, named],

  createUserAction: ['admin', () => [{}]],
  updateUserAction: ['admin', () => ['user', {}]],
  setAbsenceAction: ['admin', () => ['user', {}]],
  endAbsenceAction: ['admin', named],
  importPeopleAction: ['admin', () => [null, {}]],
  inviteUserAction: ['admin', named],
  inviteUsersAction: ['admin', () => [[]]],
  changeGroupAction: ['admin', () => ['name', {}]],
  deleteGroupAction: ['admin', named],
  retryMailAction: ['admin', named],
  retryFailedMailsAction: ['admin', none],
  sendTestMailAction: ['admin', named],

  // These go by a token, and are given a wrong one.
  setUpAction: ['', () => ['token', {}]],
  setPasswordAction: ['', () => ['token', 'a long enough password']],
  askForResetAction: [`${ALL} signedOut`, named],
}
