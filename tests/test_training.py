import pytest

import ciyi

GLOSSES = [
    {"word": "仙人掌", "sense": "plant", "gloss": "一种生长在沙漠里、浑身长刺的植物"},
    {"word": "仙人掌", "sense": "firm", "gloss": "一家开发手机软件的科技公司"},
]
PLANTS = ["窗台上的【仙人掌】开花了。", "【仙人掌】不用经常浇水。", "他被【仙人掌】扎了手。"]
FIRMS = ["【仙人掌】宣布裁员两百人。", "她去年跳槽到了【仙人掌】。", "【仙人掌】完成了新一轮融资。"]
PLANT, FIRM = "戈壁滩上长着一棵高大的【仙人掌】。", "【仙人掌】今天发布了新版应用，股价大涨。"


def rows(texts, sense):
    return [{"text": text, "sense": sense} for text in texts]


@pytest.mark.parametrize(
    "sources",
    [
        [GLOSSES],
        [GLOSSES, rows(PLANTS, "plant")],
        [GLOSSES, rows(FIRMS, "firm")],
        [rows(PLANTS[:1], "plant") + rows(FIRMS[:1], "firm")],
        [GLOSSES, rows(PLANTS, "plant") + rows(FIRMS, "firm")],
    ],
)
def test_any_mix_of_glosses_and_labels_teaches_both_senses(sources):
    model = ciyi.train(*sources)
    assert [word.sense for word in model.predict([PLANT, FIRM])] == ["plant", "firm"]


def test_a_share_is_a_prior():
    def chance(share):
        model = ciyi.train([GLOSSES[0] | {"share": share}, GLOSSES[1]])
        ranking = model.disambiguate("我喜欢【仙人掌】。").ranking
        return next(p for sense, p in ranking if sense.sense == "plant")

    assert chance(1) < chance(50) < chance(99)
    assert chance(50) == chance("")


def test_a_word_with_one_sense_gets_it_but_is_not_tagged(small_model):
    word = small_model.disambiguate("【电梯】坏了")
    assert (word.sense, word.confidence) == ("lift", 1)
    assert small_model.tag("电梯坏了") == []
    assert small_model.report.single_sense_words == ["电梯"]


def test_the_report_finds_a_mislabelled_row():
    plants = [
        *PLANTS,
        "沙漠里到处是【仙人掌】。",
        "【仙人掌】的刺是它的叶子。",
        "我养了一盆【仙人掌】。",
    ]
    firms = [
        *FIRMS,
        "【仙人掌】的创始人辞职了。",
        "【仙人掌】明年上市。",
        "花盆里的【仙人掌】长出了新刺。",
    ]
    report = ciyi.train(rows(plants, "plant") + rows(firms, "firm")).report
    assert report.validated == 12
    assert [(s.instance.place, s.likelier) for s in report.suspects] == [
        ("the rows, row 12", "plant")
    ]


def test_glosses_alone_leave_nothing_to_validate():
    assert ciyi.train(GLOSSES).report.accuracy is None


@pytest.mark.parametrize(
    ("sources", "cause"),
    [
        ([GLOSSES, rows(PLANTS, "plnat")], "row 1: 仙人掌 has no sense “plnat”. Use one of plant"),
        ([GLOSSES, [GLOSSES[0] | {"gloss": "别的"}]], "twice"),
        ([rows(PLANTS, "")], "nothing to learn"),
        ([[{"word": "花", "gloss": str(n)} for n in range(201)]], "limit of 200"),
    ],
)
def test_bad_material_is_refused(sources, cause):
    with pytest.raises(ciyi.CiyiError, match=cause):
        ciyi.train(*sources)


class TestLexiconOverTheBuiltInModel:
    def test_a_new_word_is_added_and_others_are_unchanged(self, built_in):
        text = "他还没给仙人掌浇水，花都快干了。"
        tags = ciyi.load(lexicon=GLOSSES).tag(text)
        assert [word.sense for word in tags if word.word == "仙人掌"] == ["plant"]
        assert [word for word in tags if word.word != "仙人掌"] == built_in.tag(text)

    def test_a_defined_word_loses_its_built_in_senses(self):
        model = ciyi.load(lexicon=[row | {"word": "蘋果"} for row in GLOSSES])
        assert [sense.sense for sense in model.senses("苹果")] == ["plant", "firm"]

    @pytest.mark.parametrize("word", ["云枢", "Kuvo", "星澜数据中心"])
    def test_a_word_that_the_segmenter_never_saw_is_found(self, word):
        model = ciyi.load(lexicon=[row | {"word": word} for row in GLOSSES])
        for text in (f"我们公司去年开始用{word}管理订单。", f"{word.upper()}发布了新版本。"):
            assert word in [found.word for found in model.tag(text)]

    def test_a_correction_wins_on_its_sentence_and_survives_saving(self, built_in, tmp_path):
        rarest = built_in.senses("花")[-1].sense
        ciyi.load(lexicon=rows(["他【花】了十块钱。"], rarest)).save(tmp_path / "mine")
        model = ciyi.load(tmp_path / "mine")
        assert model.tag("你好。他花了十块钱。", words="花")[0].sense == rarest
        other = "买房【花】光了她的积蓄。"
        assert model.disambiguate(other).sense == built_in.disambiguate(other).sense

    def test_a_span_that_is_not_the_word_is_learned_and_left_out(self):
        brand = [{"word": "好想你", "sense": "brand", "gloss": "一个卖红枣的食品品牌"}]
        labels = rows(["妈妈，我【好想你】。", "这些天真的【好想你】啊。"], "-")
        labels += rows(["【好想你】推出了新款枣片。", "他在【好想你】当销售经理。"], "brand")
        model = ciyi.load(lexicon=brand + labels)
        assert model.tag("分开以后我好想你。", words="好想你") == []
        assert model.disambiguate("分开以后我【好想你】。").sense == "-"
        assert model.tag("好想你去年的销售额增长了两成。", words="好想你")[0].sense == "brand"

    def test_labels_cannot_be_added_to_labels_that_were_not_kept(self, tmp_path):
        ciyi.train(rows(PLANTS, "plant") + rows(FIRMS, "firm")).save(tmp_path / "mine")
        with pytest.raises(ciyi.CiyiError, match="Train again"):
            ciyi.load(tmp_path / "mine", lexicon=rows([PLANT], "plant"))
