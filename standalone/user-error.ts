/** A failure that the user can put right. Its message is one line that names the cause. */
export class UserError extends Error {}
