# A case that Quench saved. It is replayed from its `choices` and `size`.
format: 2
property: 'extremes_fails'
kind: failure
message: 'bytes.len < COUNT(every_byte) || strcmp(utf8, odd_text) != 0 is false'
values: "reals = [nan, inf, -inf, -0, 4.94065645841247e-324, 1.7976931348623157e+308, 3]\nbytes
  = \"\\x00\\x01\\x02\\x03\\x04\\x05\\x06\\x07\\x08\\t\\n\\x0b\\x0c\\r\\x0e\\x0f\"\n  \"\\x10\\x11\\x12\\x13\\x14\\x15\\x16\\x17\\x18\\x19\\x1a\\x1b\\x1c\\x1d\"\n
  \ \"\\x1e\\x1f !\\\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMN\"\n  \"OPQRSTUVWXYZ[\\\\]^_`abcdefghijklmnopqrstuvwxyz{|}~\\x7f\\x80\\x81\\x82\"\n
  \ \"\\x83\\x84\\x85\\x86\\x87\\x88\\x89\\x8a\\x8b\\x8c\\x8d\\x8e\\x8f\\x90\\x91\\x92\"\n  \"\\x93\\x94\\x95\\x96\\x97\\x98\\x99\\x9a\\x9b\\x9c\\x9d\\x9e\\x9f\\xa0\\xa1\\xa2\"\n
  \ \"\\xa3\\xa4\\xa5\\xa6\\xa7\\xa8\\xa9\\xaa\\xab\\xac\\xad\\xae\\xaf\\xb0\\xb1\\xb2\"\n  \"\\xb3\\xb4\\xb5\\xb6\\xb7\\xb8\\xb9\\xba\\xbb\\xbc\\xbd\\xbe\\xbf\\xc0\"\n
  \ \"\\xc1\\xc2\\xc3\\xc4\\xc5\\xc6\\xc7\\xc8\\xc9\\xca\\xcb\\xcc\\xcd\\xce\"\n  \"\\xcf\\xd0\\xd1\\xd2\\xd3\\xd4\\xd5\\xd6\\xd7\\xd8\\xd9\\xda\\xdb\\xdc\"\n
  \ \"\\xdd\\xde\\xdf\\xe0\\xe1\\xe2\\xe3\\xe4\\xe5\\xe6\\xe7\\xe8\\xe9\\xea\"\n  \"\\xeb\\xec\\xed\\xee\\xef\\xf0\\xf1\\xf2\\xf3\\xf4\\xf5\\xf6\\xf7\\xf8\"\n
  \ \"\\xf9\\xfa\\xfb\\xfc\\xfd\\xfe\\xff\"\nutf8 = \"\\x01\\x7f\\xc2\\x85\\xe2\\x80\\xa8\uFEFF\\xf4\\x8f\\xbf\\xbf\"\ni64
  = -9223372036854775808\nu64 = 18446744073709551615\n"
choices:
  reals: [.nan, .inf, -.inf, -0.0, 4.94065645841247e-324, 1.7976931348623157e+308, 3.0]
  bytes: {escaped bytes: '\x{000102030405060708}\t\n\x0b\x0c\r\x{0e0f101112131415161718191a1b1c1d1e1f}
      !"#$%&''()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~\x{7f808182838485868788898a8b8c8d8e8f909192939495969798999a9b9c9d9e9fa0a1a2a3a4a5a6a7a8a9aaabacadaeafb0b1b2b3b4b5b6b7b8b9babbbcbdbebfc0c1c2c3c4c5c6c7c8c9cacbcccdcecfd0d1d2d3d4d5d6d7d8d9dadbdcdddedfe0e1e2e3e4e5e6e7e8e9eaebecedeeeff0f1f2f3f4f5f6f7f8f9fafbfcfdfeff}'}
  utf8: {escaped bytes: '\x{017fc285e280a8efbbbff48fbfbf}'}
  i64: -9223372036854775808
  u64: 18446744073709551615
size: 0
