/** A failure that the user can put right. Its message is one line that names the cause. */
export class UserError extends Error {}

/** The cluster refused the user's login. Waiting seldom fixes that. */
export class LoginError extends UserError {}
