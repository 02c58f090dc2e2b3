/** A failure that the user can put right. Its message is one line that names the cause. */
export class UserError extends Error {}

/** The cluster does not let this user in, which waiting seldom cures. */
export class LoginError extends UserError {}
