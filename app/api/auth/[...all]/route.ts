import { handleAuthCall } from '@/lib/server/auth/endpoints'

export { handleAuthCall as GET, handleAuthCall as POST }
