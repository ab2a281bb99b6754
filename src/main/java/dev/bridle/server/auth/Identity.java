package dev.bridle.server.auth;

/**
 * Who sent a request.
 *
 * @param local whether it is the command line on this machine, which may name a working directory
 *     and stop the server
 */
public record Identity(String subject, boolean local) {}
