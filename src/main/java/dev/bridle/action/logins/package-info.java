/** Moving logins into and out of a workspace. */
@NullMarked
package dev.bridle.action.logins;

import org.jspecify.annotations.NullMarked;
