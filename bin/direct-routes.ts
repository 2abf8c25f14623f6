import { POST as answerCallback } from '../app/api/v1/callbacks/[token]/route'
import { POST as receiveDelivery } from '../app/api/v1/hooks/[token]/route'
import { GET as readRequest } from '../app/api/v1/requests/[id]/route'
import { POST as answerTask } from '../app/api/v1/tasks/[id]/answer/route'
import { POST as startRequest } from '../app/api/v1/workflows/[key]/requests/route'
import type { DirectRoutes } from '../lib/server/api/direct'

/** What other systems call once or more for every request. */
export const directRoutes: DirectRoutes = {
  'POST /api/v1/workflows/[key]/requests': startRequest,
  'GET /api/v1/requests/[id]': readRequest,
  'POST /api/v1/hooks/[token]': receiveDelivery,
  'POST /api/v1/callbacks/[token]': answerCallback,
  'POST /api/v1/tasks/[id]/answer': answerTask,
}
