/** What pages may reach: the rules of a server, a key and a workspace, and what they refused. */
@NullMarked
package dev.bridle.policy.network;

import org.jspecify.annotations.NullMarked;
