#pragma once

#include <curl/curl.h>

namespace worldbake::baker {

/// The functions of libcurl that the baker calls, without their prefix.
struct CurlLibrary {
  decltype(&curl_global_init) global_init;
  decltype(&curl_global_cleanup) global_cleanup;
  decltype(&curl_easy_init) easy_init;
  decltype(&curl_easy_cleanup) easy_cleanup;
  decltype(&curl_easy_setopt) easy_setopt;
  decltype(&curl_easy_getinfo) easy_getinfo;
  decltype(&curl_easy_perform) easy_perform;
  decltype(&curl_easy_strerror) easy_strerror;
  decltype(&curl_slist_append) slist_append;
  decltype(&curl_slist_free_all) slist_free_all;
  decltype(&curl_url) url;
  decltype(&curl_url_cleanup) url_cleanup;
  decltype(&curl_url_set) url_set;
  decltype(&curl_url_get) url_get;
  decltype(&curl_free) free;
};

/// A Linux system's libcurl brings thirty libraries with it, and loading those takes as long as a
/// rebake does. So that one is loaded only by the first call, which throws if it is missing.
const CurlLibrary& curl();

}  // namespace worldbake::baker
