// Every limit of the product. docs/safeguards.md lists those that users can meet.

const SECOND = 1000
const HOUR = 3600 * SECOND
const MEGABYTE = 1024 * 1024

/** A setting that is refused, never clamped, outside `min` to `max`. */
export interface Range {
  default: number
  min: number
  max: number
}

export const limits = {
  nodesPerWorkflow: 2000,
  edgesPerWorkflow: 10_000,
  notesPerWorkflow: 200,
  todo: { perNode: 50, length: 2000 },
  workflowFileBytes: 8 * MEGABYTE,
  /** Of each kind: sub-workflows, modules and connections. */
  partsPerExport: 200,
  cli: { replyMs: 120 * SECOND, waitSeconds: 300, pollSeconds: 25 },
  /** Nodes plus the rows that their edges span. A larger workflow gets a plainer, quicker layout. */
  fineLayoutSize: 300,
  undoSteps: 200,
  /** In a diff: the entries listed at first, and the edits within a text past which it is shown as replaced whole. */
  diff: { entriesAtOnce: 50, editsMarked: 1000 },

  valueBytes: { default: 16 * MEGABYTE, min: MEGABYTE, max: 256 * MEGABYTE },
  valueDepth: 100,
  numberDigits: 1000,
  commentLength: 5000,

  expressionLength: 20_000,
  expressionDepth: 100,
  expressionWork: 2_000_000,

  visitsPerNode: { default: 500, min: 1, max: 1_000_000 },
  stepsPerRequest: { default: 100_000, min: 1, max: 10_000_000 },
  hopsPerCommit: 100,
  activeRequests: { bytes: 96 * MEGABYTE, ms: 600 * SECOND },
  /** Operations of expressions, after which a commit takes no further hop. */
  workPerCommit: 200_000,
  branchPathsAtOnce: { min: 1, max: 16 },
  whileIterations: { default: 100, min: 1, max: 1000 },
  forEachItems: { default: 1000, min: 1, max: 10_000 },
  forEachItemsAtOnce: { default: 4, min: 1, max: 16 },
  syncNodes: 120,
  syncBudgetMs: { default: 30 * SECOND, min: 1, max: 300 * SECOND },
  containerDepth: 16,
  subworkflowDepth: 6,
  progressReports: { waiting: 32, inAll: 200, bytes: 4096 },

  requestsAtOnce: { min: 1, max: 10_000 },
  queuedRequests: { default: 10_000, min: 0, max: 100_000 },
  queuedRequestsPerKey: { default: 1000, min: 0, max: 100_000 },
  priority: { min: -1_000_000, max: 1_000_000 },
  fullQueueRetrySeconds: 10,
  /** Of new requests, in one process. More are refused while the lines are this long, or this slow. */
  intake: { atOnce: 256, atOncePerWorkflow: 128, inLine: 1000, waitMs: 2 * SECOND, retrySeconds: 2 },
  /** Of one workflow's requests that wait for a worker or are overdue. */
  backlog: { default: 20_000, min: 1, max: 100_000 },

  retries: { default: 0, min: 0, max: 10 },
  retryDelayMs: { default: SECOND, min: 0, max: 1800 * SECOND },
  actionDeadlineMs: { default: 30 * SECOND, min: 1, max: 1800 * SECOND },
  functionDeadlineMs: { default: 5 * SECOND, min: 1, max: 1800 * SECOND },
  waitMs: { min: 0, max: 10 * 366 * 24 * HOUR },
  redirects: 5,
  pages: { default: 20, min: 1, max: 1000 },
  /** Of one attempt's calls, the first few and the last are kept to be shown. */
  exchangesKept: 5,
  /** `sessions` is for one connection, in one process. */
  query: { sqlLength: 100_000, parameters: 200, rows: 100_000, sessions: 5, idleMs: 10 * SECOND },
  callsPerWindow: { min: 1, max: 10_000 },
  callWindowMs: { min: SECOND, max: 24 * HOUR },
  /** A call waits this long for its turn in a worker. For a later turn, its step waits. */
  turnWaitMs: 2 * SECOND,
  /** Added to the window, since calls that leave evenly do not arrive evenly. */
  turnMarginMs: 100,
  tokenRenewalMs: 20 * SECOND,
  connectionSignInMs: 600 * SECOND,
  connectionTestMs: 15 * SECOND,
  grantsPerSave: 500,
  connectMs: 10 * SECOND,
  urlAndHeadersLength: 64 * 1024,
  faultDetailLength: 2000,
  practice: { bodyBytes: MEGABYTE, slowSeconds: 120, answersOwed: 10_000, memoryMs: 365 * 86_400 * SECOND },
  demoWaitMs: 120 * SECOND,
  scriptLength: 200_000,
  scriptParseReads: { base: 100_000, perCharacter: 50 },
  scriptMemoryBytes: 128 * MEGABYTE,
  scriptStackBytes: MEGABYTE,
  scriptsAtOnce: 8,
  scriptLogLines: 100,
  scriptLogLineLength: 2000,

  recoveries: { default: 5, min: 0, max: 100 },
  recoveryDelayMs: 250,
  leaseSeconds: { default: 30, min: 1, max: 3600 },
  workAtOnce: { default: 200, min: 0, max: 10_000 },
  shutdownGraceMs: 5 * SECOND,
  requestsPerBulkCall: 50,
  waitsListed: 20,
  expiryMs: { min: SECOND, max: 3660 * 24 * HOUR },
  retentionDays: { suggested: 30, min: 0, max: 36_500 },
  /** With a retention of 0 days, the caller has this long to read the result. */
  resultGraceMs: 60 * SECOND,
  erasureWaitsMs: 24 * HOUR,
  requestsErasedAtOnce: 50,
  idempotencyWindowHours: { default: 24, min: 1, max: 24 * 366 },

  assigneesPerStep: 500,
  managerLevels: 10,
  remindersPerTask: 10,
  nudgePauseMs: HOUR,
  holidaysPerCalendar: 2000,

  mail: {
    recipients: 100,
    subjectLength: 200,
    bodyLength: 100_000,
    /** Of a form's values, in an assignment. */
    valuesShown: 12,
    valueLength: 300,
    atOnce: 4,
    replyMs: 30 * SECOND,
    /** The pause doubles from the first to the longest, so the tries span about a day. */
    tries: 100,
    pauseMs: { first: 2 * SECOND, longest: HOUR / 4 },
    kept: { count: 10_000, ms: 30 * 24 * HOUR },
    /** Admins hear of trouble after `gatherMs`, and then at most once in `pauseMs`. */
    digest: { gatherMs: 5 * SECOND, pauseMs: HOUR / 4, causes: 20 },
  },
  passwordLinkMs: { invitation: 7 * 24 * HOUR, reset: HOUR },
  /** Wrong passwords. The limit for an account alone is high, since anybody can use it up. */
  passwordTries: {
    perAddress: { max: 20, windowMs: 60_000 },
    perAccountAndAddress: { max: 10, windowMs: 15 * 60_000 },
    perAccount: { max: 100, windowMs: 60 * 60_000 },
  },
  /** The provider is asked again after `lastsMs`, which is how a removal there gets here. */
  signOn: { lastsMs: 24 * 3_600_000, attemptSeconds: 600, providerSeconds: 10 },
  passwordResets: { openPerUser: 3, perAddressAndMinute: 10 },

  forms: {
    fields: 500,
    rulesPerField: 20,
    rows: 500,
    /** For all the expressions of one submission together. */
    work: 2_000_000,
    computedBytes: MEGABYTE,
    problemsListed: 100,
    unknownFieldsListed: 10,
    draftMs: 7 * 24 * HOUR,
  },
  /** An upload that no request holds outlives the draft that names it. */
  files: {
    bytes: 20 * MEGABYTE,
    bytesPerCall: 100 * MEGABYTE,
    perField: 20,
    perForm: 200,
    nameLength: 255,
    unusedPerPerson: { count: 200, bytes: 500 * MEGABYTE },
    unusedMs: 8 * 24 * HOUR,
  },
  webhook: {
    bodyBytes: 5 * MEGABYTE,
    secretLength: { min: 8, max: 500 },
    toleranceSeconds: { default: 300, min: 10, max: 3600 },
    /** Longer than the three days over which senders such as Stripe try again. */
    duplicateMs: 7 * 24 * HOUR,
  },
  publicForm: {
    bodyBytes: 256 * 1024,
    perAddressAndHour: { default: 20, min: 1, max: 10_000 },
    perHour: { default: 200, min: 1, max: 100_000 },
  },
  schedules: {
    perWorkflow: 20,
    whenLength: 200,
    catchUp: { default: 10, min: 1, max: 100 },
    /** A tick that is later than this counts as missed. */
    graceMs: 120 * SECOND,
    runsShown: 5,
  },
  /** Of each workflow's deliveries, ticks and public forms. */
  arrivalsListed: 20,
  trustedProxies: { default: 0, min: 0, max: 10 },
  startsPerPerson: { min: 1, max: 10_000 },
  startWindowMs: { min: SECOND, max: 366 * 24 * HOUR },
  /** `coverageWork` bounds the search for rows that can never match. */
  table: { rows: 5000, columns: 20, cellLength: 2000, coverageWork: 5_000_000, findingsListed: 20 },
  /** Of a CSV or xlsx file. */
  sheet: {
    bytes: 5 * MEGABYTE,
    unpackedBytes: 30 * MEGABYTE,
    rows: 20_000,
    columns: 100,
    cells: 500_000,
    memoryMegabytes: 512,
    readMs: 30 * SECOND,
  },
  /** Of a BPMN file. Steps of one name are told apart by what is within `namesakeDistance` flows of them. */
  bpmn: {
    bytes: 5 * MEGABYTE,
    elements: 100_000,
    depth: 64,
    processes: 50,
    coordinate: 10_000_000,
    namesakeDistance: 50,
    warningsListed: 20,
    rowsAtOnce: 100,
    memoryMegabytes: 512,
    readMs: 30 * SECOND,
  },
  /** Of an OpenAPI description. `fields` and `depth` are for one parameter, body or reply. */
  description: {
    bytes: 20 * MEGABYTE,
    nesting: 200,
    aliases: 10_000,
    operations: 5000,
    operationBytes: MEGABYTE / 4,
    storedBytes: 64 * MEGABYTE,
    fields: 600,
    depth: 8,
    choices: 300,
    helpLength: 400,
    reasonsListed: 100,
    placesPerReason: 200,
    memoryMegabytes: 1024,
    readMs: 60 * SECOND,
  },
  curlLength: 200_000,
  /** Starting requests from a file. A call starts one batch, and none while `busy` of its caller's have work under way. */
  bulkStart: {
    rows: 5000,
    cells: 100_000,
    batch: { rows: 25, ms: SECOND },
    busy: 50,
    busyPauseMs: 200,
    unfinishedPerPerson: 10,
    rowsPreviewed: 5,
    errorsListed: 1000,
    keptMs: 30 * 24 * HOUR,
  },
  groupsPerUser: 100,
  invitationsAtOnce: 50,

  tasksPerBulkCall: 100,
  dueSoonMs: 48 * HOUR,
  highlights: { count: 3, size: 200 },
  commentsPerRequest: 500,
  likelyNextSteps: 12,
  holdersListed: 3,
  /** Of somebody's latest requests, those that tell what they used recently. */
  recentRequests: 200,
  recentForms: 4,

  trialSteps: 5000,
  pinBytes: 256 * 1024,
  scenariosPerWorkflow: 50,
  scenarioBytes: 2 * MEGABYTE,
  replayedRequests: { default: 200, min: 1, max: 1000 },
  /** For all of a workflow's scenarios together. */
  scenariosMs: 60 * SECOND,
  replayMs: 20 * SECOND,

  apiWaitSeconds: 300,
  apiKeysPerUser: 50,
  apiKeyDays: { default: 90, min: 1, max: 3650 },
  workflowsPerApiKey: 100,
  /** A key's last use is written at most once in this time. */
  apiKeyUseNotedMs: HOUR / 6,
  overdueGroupsListed: 20,
  tableCellLength: 500,
  progressSteps: 500,
  timelineStepsAtOnce: 40,
  noticesAtOnce: 2,
  progressMarks: 100,
  progressContainersPerLevel: 30,
  pageSize: { default: 50, min: 1, max: 500 },
  passwordLength: { min: 10, max: 128 },
  jsonView: { rowsAtOnce: 50, rowsAtStart: 500, charactersAtOnce: 500 },
} as const

/** The limits that an installation may change and that the engine enforces. */
export interface EngineLimits {
  visitsPerNode: number
  stepsPerRequest: number
  valueBytes: number
  recoveries: number
}

export const defaultEngineLimits: EngineLimits = {
  visitsPerNode: limits.visitsPerNode.default,
  stepsPerRequest: limits.stepsPerRequest.default,
  valueBytes: limits.valueBytes.default,
  recoveries: limits.recoveries.default,
}
